# Which is the first slice of a ball prediction that I can reach, by air and by ground?
model: game
aim: any # a shot at goal would also need the ball's velocity, as target_vx, target_vy and target_vz

tables:
  slice:
    file: ball_path.csv
    columns: {T: game_seconds, target_x: x, target_y: y, target_z: z}
now: 120 # the game clock when the prediction was made

car_y: -2000
yaw_deg: 90
speed: [0, 700, 1400]
boost: 60

maps: [feasible, drivable, shot]
summaries:
  first_by_air: {min: T, where: feasible, over: [slice]}
  first_by_ground: {min: T, where: drivable, over: [slice]}
