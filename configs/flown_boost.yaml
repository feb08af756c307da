# Where can a car on the floor really fly to, how soon, and for how little boost?
# Every yes has a flight behind it, which `rlreach fly` prints.
model: flown

car_y: -2500
yaw_deg: 90
speed: [0, 1400]
boost: 60

target_y: "-3500:4500:100"
target_z: "100:2000:50"
T: "0.5:4.5:0.1"

summaries:
  earliest: {min: T, where: feasible, over: [T]}
  least_boost: {min: boost_cost, where: feasible, over: [T]}
