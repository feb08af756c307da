# What can I reach straight ahead by jumping now, and how soon? A side view, for three speeds.
model: game

car_y: -2500
yaw_deg: 90
speed: [0, 700, 1400]
boost: 48

target_y: "-4000:4000:20"
target_z: "100:2000:10"
T: "0.5:4:0.02"

summaries:
  earliest: {min: T, where: feasible, over: [T]}
  ever_feasible: {any: feasible, over: [T]}
  coverage: {share: feasible, over: [target_y, target_z, T]}
