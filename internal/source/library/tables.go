package library

import "image"

// tabled are the patterns for the rule tables that are built in.
var tabled = []classic{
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
