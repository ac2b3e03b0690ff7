package library

import "image"

// others are the patterns for rules that are unlike Life.
var others = []classic{
	{
		name: "snowflake", kind: crystal, rule: "hex-snowflake",
		remark: "grows from one hexagon, by Norman Packard's rule", rle: "o!",
	},
	{
		name: "hex-glider", kind: spaceship, period: 4, move: image.Pt(2, 0), rule: "B2o/S2m34H",
		remark: "on hexagons, under Paul Callahan's rule", rle: "bo$2bo$o2bo$4bo$4bo!",
	},
	{
		name: "bug", alias: "boscos-bug", kind: spaceship, period: 6, move: image.Pt(5, 0), rule: "bosco",
		remark: "a hollow blob that crawls, under Larger than Life", rle: "4bo$3b4o$2b7o$b9o$2o4b5o$o6b4o$o6b4o$2o4b5o$b9o$2b7o$3b4o$4bo!",
	},
	{
		name: "wireworld-xor", kind: oscillator, period: 36, rule: "WireWorld",
		remark: "two clocks feed a gate, which passes a pulse from either but not from both",
		rle:    "4.BA3C$3.C5.7CB$4.5C8.A$16.4C$16.C2.3CBA4CBA$16.4C$.3CBA3C8.C$C8.8C$.8C!",
	},
	{
		name: "wireworld-diodes", kind: oscillator, period: 10, rule: "WireWorld",
		remark: "a clock feeds two diodes, and only the upper lets its pulses by",
		rle:    "14.2C$8.3CBA2C.5CBA$.BA2C2.C6.2C$C4.2C$.4C2.C6.2C$8.3CBAC.8C$14.2C!",
	},
	{
		name: "langtons-ant", alias: "ant", kind: highway, period: 104, move: image.Pt(-2, 2), lifespan: 9977, rule: "Langtons-Ant",
		remark: "order after long chaos", rle: "B!",
	},
	{
		name: "ant-pair", kind: oscillator, period: 2688, rule: "Langtons-Ant",
		remark: "two of Langton's ants meet, and undo all that they have painted", rle: "B3$6.B!",
	},
}
