# Which of two cars gets to each point first?
# Car 0 is fast but has little boost. Car 1 has a full tank, but is slow and faces the side wall.
model: game

tables:
  car: race.csv

target_x: "-4000:4000:100"
target_y: "-5000:5000:100"
target_z: [93, 800]
T: "0.1:5:0.05"

summaries:
  winner: {value: car, at_min: T, where: reachable, over: [car, T]}
  earliest: {min: T, where: reachable, over: [car, T]}
