# The earliest aerial to every point of the field, for 195 million cells.
model: game
car_y: -2500
yaw_deg: 90
speed: [0, 700, 1400]
target_x: "-4080:4080:60"
target_y: "-5100:5100:60"
target_z: "100:2000:50"
T: "0.5:4:0.05"
summaries:
  earliest: {min: T, where: feasible, over: [T]}
