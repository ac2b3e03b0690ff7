package library

import "image"

var classics = append(lifelike, others...)

var lifelike = []classic{
	{
		name: "glider", kind: spaceship, period: 4, move: image.Pt(1, 1),
		remark: "the smallest, and the commonest", rle: "bo$2bo$3o!",
	},
	{
		name: "lwss", alias: "lightweight-spaceship", kind: spaceship, period: 4, move: image.Pt(-2, 0),
		remark: "the lightweight", rle: "bo2bo$o$o3bo$4o!",
	},
	{
		name: "mwss", alias: "middleweight-spaceship", kind: spaceship, period: 4, move: image.Pt(-2, 0),
		remark: "the middleweight", rle: "3bo$bo3bo$o$o4bo$5o!",
	},
	{
		name: "hwss", alias: "heavyweight-spaceship", kind: spaceship, period: 4, move: image.Pt(-2, 0),
		remark: "the heavyweight", rle: "3b2o$bo4bo$o$o5bo$6o!",
	},
	{
		name: "dart", kind: spaceship, period: 3, move: image.Pt(0, -1),
		remark: "a pointed nose ahead of a wide tail",
		rle:    "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!",
	},
	{
		name: "spider", kind: spaceship, period: 5, move: image.Pt(0, -1),
		remark: "wide and flat",
		rle: "9bo7bo$3b2obobob2o3b2obobob2o$3obob3o9b3obob3o$o3bobo5bobo5bobo3bo$4b2o6bobo6b2o$b2o9bobo9b2o$" +
			"b2ob2o15b2ob2o$5bo15bo!",
	},
	{
		name: "weekender", kind: spaceship, period: 7, move: image.Pt(0, -2),
		remark: "two horns over a narrow body",
		rle:    "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
	},
	{
		name: "loafer", kind: spaceship, period: 7, move: image.Pt(-1, 0),
		remark: "pushes a loaf ahead of it", rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
	},
	{
		name: "copperhead", kind: spaceship, period: 10, move: image.Pt(0, -1),
		remark: "slow, with a block for a tail",
		rle:    "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
	},
	{
		name: "canada-goose", kind: spaceship, period: 4, move: image.Pt(-1, -1),
		remark: "a glider that tows a tail",
		rle:    "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!",
	},
	{
		name: "schick-engine", kind: spaceship, period: 12, move: image.Pt(-6, 0),
		remark: "a flame between two ships",
		rle:    "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!",
	},
	{
		name: "sir-robin", kind: spaceship, period: 6, move: image.Pt(-1, -2),
		remark: "moves like a knight in chess",
		rle: "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$2b2o7bo4bo$" +
			"13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$" +
			"11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$" +
			"13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$" +
			"19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$" +
			"20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$" +
			"24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!",
	},
	{
		name: "gosper-gun", alias: "gosper-glider-gun", kind: gun, period: 30,
		remark: "the first pattern known to grow for ever",
		rle:    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
	},
	{
		name: "simkin-gun", alias: "simkin-glider-gun", kind: gun, period: 120,
		remark: "a spark that circles among blocks",
		rle:    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
	},
	{
		name: "twin-bees-gun", alias: "new-gun", kind: gun, period: 46,
		remark: "two shuttles at right angles",
		rle: "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$" +
			"13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
	},
	{
		name: "r-pentomino", kind: methuselah, lifespan: 1103, population: 116,
		remark: "the classic small start with a long life", rle: "b2o$2o$bo!",
	},
	{
		name: "acorn", kind: methuselah, lifespan: 5206, population: 633,
		remark: "a tiny seed that grows into a forest", rle: "bo$3bo$2o2b3o!",
	},
	{
		name: "rabbits", kind: methuselah, lifespan: 17331, population: 1744,
		remark: "multiplies for a very long time", rle: "o3b3o$3o2bo$bo!",
	},
	{
		name: "lidka", kind: methuselah, lifespan: 29055, population: 1625,
		remark: "the longest-lived start here", rle: "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
	},
	{
		name: "pi", alias: "pi-heptomino", kind: methuselah, lifespan: 173, population: 55,
		remark: "a symmetric burst", rle: "3o$obo$obo!",
	},
	{
		name: "b-heptomino", kind: methuselah, lifespan: 148, population: 28,
		remark: "lunges to one side", rle: "ob2o$3o$bo!",
	},
	{
		name: "herschel", kind: methuselah, lifespan: 128, population: 24,
		remark: "the signal in many circuits", rle: "o$3o$obo$2bo!",
	},
	{
		name: "thunderbird", kind: methuselah, lifespan: 243, population: 46,
		remark: "spreads two wings", rle: "3o2$bo$bo$bo!",
	},
	{
		name: "switch-engine", kind: methuselah, lifespan: 3911, population: 842,
		remark: "travels until its exhaust wrecks it", rle: "bobo$o$bo2bo$3b3o!",
	},
	{
		name: "diehard", kind: diehard, lifespan: 130,
		remark: "struggles on, then leaves nothing", rle: "6bo$2o$bo3b3o!",
	},
	{
		name: "blinker", kind: oscillator, period: 2,
		remark: "three cells in a row", rle: "3o!",
	},
	{
		name: "toad", kind: oscillator, period: 2,
		remark: "two rows, out of step", rle: "b3o$3o!",
	},
	{
		name: "beacon", kind: oscillator, period: 2,
		remark: "two blocks whose corners flash", rle: "2o$o$3bo$2b2o!",
	},
	{
		name: "pulsar", kind: oscillator, period: 3,
		remark: "large, with the symmetry of a square",
		rle:    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
	},
	{
		name: "octagon", alias: "octagon-2", kind: oscillator, period: 5,
		remark: "a ring that breathes", rle: "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
	},
	{
		name: "galaxy", alias: "koks-galaxy", kind: oscillator, period: 8,
		remark: "four arms that seem to turn", rle: "2bo2bobo$2obob3o$bo6bo$2o5bo2$bo5b2o$o6bo$b3obob2o$bobo2bo!",
	},
	{
		name: "figure-eight", alias: "figure-8", kind: oscillator, period: 8,
		remark: "two lobes on a diagonal", rle: "2o$2obo$4bo$bo$2bob2o$4b2o!",
	},
	{
		name: "tumbler", kind: oscillator, period: 14,
		remark: "turns upside down and back", rle: "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
	},
	{
		name: "pentadecathlon", kind: oscillator, period: 15,
		remark: "what a row of ten cells becomes", rle: "2bo4bo$2ob4ob2o$2bo4bo!",
	},
	{
		name: "queen-bee-shuttle", kind: oscillator, period: 30,
		remark: "goes to and fro between two blocks", rle: "9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!",
	},
	{
		name: "twin-bees-shuttle", kind: oscillator, period: 46,
		remark: "a pair that go to and fro together",
		rle:    "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",
	},
	{
		name: "block", kind: stillLife,
		remark: "the commonest", rle: "2o$2o!",
	},
	{
		name: "beehive", kind: stillLife,
		remark: "a hexagon of six cells", rle: "b2o$o2bo$b2o!",
	},
	{
		name: "loaf", kind: stillLife,
		remark: "a rounded triangle", rle: "b2o$o2bo$bobo$2bo!",
	},
	{
		name: "boat", kind: stillLife,
		remark: "the only one of five cells", rle: "2o$obo$bo!",
	},
	{
		name: "eater", alias: "eater-1", kind: stillLife,
		remark: "a hook that can swallow gliders", rle: "2o$obo$2bo$2b2o!",
	},
	{
		name: "puffer", alias: "puffer-1", kind: puffer, period: 128, move: image.Pt(0, -64),
		remark: "leaves a tidy, symmetric trail",
		rle: "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$" +
			"2bo3b2o11b2o3bo!",
	},
	{
		name: "puffer-train", alias: "puffer-2", kind: puffer, period: 140, move: image.Pt(0, -70),
		remark: "leaves a wide cloud of smoke", rle: "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
	},
	{
		name: "blinker-puffer", kind: puffer, period: 8, move: image.Pt(-4, 0),
		remark: "lays a row of blinkers",
		rle:    "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
	},
	{
		name: "block-layer", kind: puffer, period: 288, move: image.Pt(-24, -24),
		remark: "a tiny seed that becomes a switch engine", rle: "6bo$4bob2o$4bobo$4bo$2bo$obo!",
	},
	{
		name: "rake", alias: "space-rake", kind: rake, period: 20, move: image.Pt(10, 0),
		remark: "throws gliders forwards",
		rle: "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$" +
			"18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
	},
	{
		name: "backrake", kind: rake, period: 8, move: image.Pt(0, -4),
		remark: "throws gliders backwards",
		rle: "5b3o11b3o$4bo3bo9bo3bo$3b2o4bo7bo4b2o$2bobob2ob2o5b2ob2obobo$b2obo4bob2ob2obo4bob2o$" +
			"o4bo3bo2bobo2bo3bo4bo$12bobo$2o7b2obobob2o7b2o$12bobo$6b3o9b3o$6bo3bo9bo$6bobo4b3o$12bo2bo4b2o$15bo$" +
			"11bo3bo$11bo3bo$15bo$12bobo!",
	},
	{
		name: "spacefiller", alias: "max", kind: spacefiller, period: 4, move: image.Pt(2, 0),
		remark: "covers the plane with stripes",
		rle: "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$" +
			"o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$" +
			"o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$" +
			"b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$" +
			"7b3o$8bo!",
	},
	{
		name: "breeder", alias: "rileys-breeder", kind: breeder, period: 140, move: image.Pt(70, 0),
		remark: "a puffer that launches puffers",
		rle: "133bo$134bo$130bo3bo$131b4o3$130bo$131bo$132bo$132bo$131b2o4$133bo$134bo$130bo3bo$131b4o9$96bo$97bo$" +
			"93bo3bo$94b4o8$3bo$4bo$o3bo$b4o!",
	},
	{
		name: "replicator", kind: replicator, period: 12, move: image.Pt(2, 2), rule: "B36/S23",
		remark: "copies itself in HighLife", rle: "2b3o$bo2bo$o3bo$o2bo$3o!",
	},
}
