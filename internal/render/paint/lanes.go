package paint

// lanes is four 16-bit numbers in one word, so that one addition or
// multiplication serves all the channels of a pixel. Every use leaves each lane
// room not to carry into the next.
type lanes uint64

const (
	ones     lanes = 0x0001_0001_0001_0001
	lowBytes       = 0xff * ones
)

// spread gives each byte of a pixel a lane: red, blue, green, alpha.
func spread(pixel uint32) lanes { return (lanes(pixel) | lanes(pixel)<<24) & lowBytes }

// pixel undoes spread, for lanes that are each below 256.
func (l lanes) pixel() uint32 { return uint32(l | l>>24) }

func lanesOf(r, g, b, a int) lanes { return lanes(r) | lanes(b)<<16 | lanes(g)<<32 | lanes(a)<<48 }

// shifted divides each lane by 2^n.
func (l lanes) shifted(n uint) lanes { return l >> n & (0xffff >> n * ones) }

// scaled multiplies each lane by share/1024, which is at most 1.
func (l lanes) scaled(share lanes) lanes {
	const alternate = 0x0000_ffff_0000_ffff
	return (l&alternate)*share>>10&alternate | (l>>16&alternate)*share>>10&alternate<<16
}

// mixed returns a with a share weight/2^bits of b, rounded to nearest.
func mixed(a, b, weight lanes, bits uint) lanes {
	return (a<<bits + (b-a)*weight + ones<<(bits-1)).shifted(bits)
}

// clamped takes 256 off each lane, which is below 768, and keeps it in a byte.
func (l lanes) clamped() lanes {
	over := l >> 9 & ones
	return (l | over*0xff) & ((l>>8&ones | over) * 0xff)
}
