# Which kind of shot on goal works where? `shot` is the simplest one that arrives at T.
model: game
aim: orange

car_y: -2500
yaw_deg: 90
speed: 1000
boost: 60

target_x: "-4080:4080:40"
target_y: "-5080:5080:40"
target_z: [93, 250, 450, 900]
T: [1.5, 2.5, 3.5]

maps: [shot, drive_time]
