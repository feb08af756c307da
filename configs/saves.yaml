# Which incoming shots does a keeper save, and for how much boost?
# The keeper stands in the blue goal. Each shot leaves the same spot, wider or higher than the last.
model: game
aim: away_from_blue

car_y: -5000
yaw_deg: 90
boost: 33

ball_y: -2000
ball_z: 150
ball_vx: "-760:760:20"
ball_vy: -3200
ball_vz: "0:680:20"
T: "0.3:1.1:0.025"

summaries:
  earliest: {min: T, where: reachable, over: [T]}
  cheapest: {min: boost_used, where: reachable, over: [T]}
