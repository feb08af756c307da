# What is the least boost that reaches each height, given free choice of distance and time?
model: game

car_y: -2500
yaw_deg: 90
speed: [0, 700, 1400]

target_y: "-2500:3000:50"
target_z: "100:1950:10"
T: "0.3:5:0.02"

summaries:
  least_boost: {min: boost_cost, where: feasible, over: [target_y, T]}
