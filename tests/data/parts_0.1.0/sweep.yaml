# Release 0.1.0 wrote the parts beside this: rlreach sweep sweep.yaml --shard K/2 -o part-K.h5
model: ideal
car_z: 300
pitch: 0.9
target_x: "0:2900:100"
target_y: "0:2900:100"
target_z: "300:1500:100"
T: "1:4:0.1"
t_b: "0:1:0.25"
maps: [feasible, boost_cost, contact_z]
summaries:
  total: {count: feasible, over: [target_x, target_y, target_z, T, t_b]}
  earliest: {min: T, where: feasible, over: [T, t_b, target_y]}
  typical: {mean: boost_cost, where: feasible, over: [target_x, target_y, target_z, t_b]}
