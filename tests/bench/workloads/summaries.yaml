# 4.3 billion cells, folded.
model: ideal
car_z: 300
car_vz: 300
boost: 81
car_vx: {from: 0, to: 2000, count: 64}
target_x: {from: -3000, to: 3000, count: 128}
target_y: {from: -3000, to: 3000, count: 32}
target_z: {from: 100, to: 2000, count: 32}
T: {from: 0.5, to: 3.6, count: 32}
t_b: {from: 0, to: 1.5, count: 16}
summaries:
  ways: {count: feasible, over: [T, t_b]}
  earliest: {min: T, where: feasible, over: [T, t_b]}
