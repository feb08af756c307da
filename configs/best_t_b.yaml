# If a bot starts every burn at one fixed t_b, which t_b keeps the most targets?
model: ideal

car_z: 300
car_vz: 300
speed: [0, 700, 1400]
pitch_deg: [0, 30, 60]

target_x: "-1000:4000:100"
target_y: "-2000:2000:100"
target_z: "300:2000:100"
T: "1:3.5:0.1"
t_b: "0:1.2:0.02"

summaries:
  kept: {share: feasible, over: [speed, pitch_deg, target_x, target_y, target_z, T]}
