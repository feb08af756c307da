# Flags for 805 million cells, compressed.
model: ideal
car_z: 300
car_vz: 300
boost: 81
car_vx: {from: 0, to: 2000, count: 12}
target_x: {from: -3000, to: 3000, count: 128}
target_y: {from: -3000, to: 3000, count: 32}
target_z: {from: 100, to: 2000, count: 32}
T: {from: 0.5, to: 3.6, count: 32}
t_b: {from: 0, to: 1.5, count: 16}
maps: [feasible, boost_cost, required_speed]
