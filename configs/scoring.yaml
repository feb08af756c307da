# From where can a ball be scored, and how soon?
# The ball lies still on the floor. The car is in the blue half, driving towards orange.
model: game
aim: orange

car_y: -2500
yaw_deg: 90
speed: 1000
boost: 60

ball_x: "-3960:3960:60"
ball_y: "-4800:4800:60"
ball_z: 93.15
T: "0.2:6:0.1"

summaries:
  earliest: {min: T, where: reachable, over: [T]}
