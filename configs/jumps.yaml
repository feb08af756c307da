# Single against double jump: how much sooner and cheaper does the second jump make an aerial?
model: game

car_y: -2500
yaw_deg: 90
speed: 1000
jumps: [1, 2]

target_y: "-3000:3500:20"
target_z: "100:1950:10"
T: "0.3:4:0.02"

summaries:
  earliest: {min: T, where: feasible, over: [T]}
  cheapest: {min: boost_cost, where: feasible, over: [T]}
  coverage: {share: feasible, over: [target_y, target_z, T]}
