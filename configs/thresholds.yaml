# Which t_b and margin should my bot's aerial check use? Run this with `rlreach thresholds`.
model: game # the formula in the bot
pilot: simple # its controller: simple, as most bots have, or best

# The situations that the bot meets: here, on the floor at midfield with the ball overhead.
yaw_deg: 90
speed: [0, 700, 1400]
boost: [30, 60, 100]

target_x: "-2400:2400:400"
target_y: "-2000:4000:400"
target_z: "500:1700:200"
T: "1:3.5:0.25"

# The candidates. These are also the defaults.
t_b: "0:1:0.025"
margin: "0.7:1:0.025"
