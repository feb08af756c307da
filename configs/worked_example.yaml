# One aerial, started at several times. The car flies along x with its nose 60 degrees up.
# The turn takes 0.34 s and the burn must start by 0.55 s, so t_b = 0.35 to 0.5 work.
model: ideal

car_z: 300
car_vx: 800
car_vz: 300
pitch_deg: 60

target_x: 1800
target_z: 700
T: 2
t_b: "0:1:0.05"

maps: [feasible, reason, accel, boost_cost, turn_time, t_b_min, t_b_max]
