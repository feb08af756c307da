# How fast must the car drive to shoot a resting ball at the orange goal, wherever the ball lies?
# The car is leaving its own goal. A ball near that goal is too far out to go in within 4 s.
model: game
aim: orange

car_y: -4600
yaw_deg: 90
speed: 1000
boost: 50

target_x: "-4000:4000:25"
target_y: "-5000:5000:25"
target_z: 92.75
T: [2, 3, 4]

maps: [required_speed, drivable, drive_time]
