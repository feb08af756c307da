# Where on the field can the car get to, how soon, and for how much boost?
# The car is on the floor in the blue half, driving towards orange.
model: game

car_y: -2500
yaw_deg: 90
speed: [0, 700, 1400]

target_x: "-4080:4080:60"
target_y: "-5100:5100:60"
target_z: "100:2000:50"
T: "0.5:4:0.05"

maps: [reachable]
summaries:
  earliest: {min: T, where: reachable, over: [T]}
  cheapest: {min: boost_used, where: reachable, over: [T]}
