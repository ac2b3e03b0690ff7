package raster

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

func TestRepeatedRowsAreStoredOnce(t *testing.T) {
	var m Image
	m.Reset(2, 4, Indexed)
	copy(m.AddRow(), "ab")
	copy(m.AddRow(), "cd")
	m.RepeatRow(1)
	m.RepeatRow(0)
	for y, want := range []string{"ab", "cd", "cd", "ab"} {
		if got := string(m.Row(y)); got != want {
			t.Errorf("row %d is %q, want %q", y, got, want)
		}
	}
	if m.Stored() != 2 {
		t.Errorf("%d rows are stored, want 2", m.Stored())
	}
}

// sparse returns an image of zeros with a few ones and many repeated rows.
func sparse(rng *rand.Rand, width, height int, depth Depth) *Image {
	m := new(Image)
	m.Reset(width, height, depth)
	for y := range height {
		if y > 0 && rng.IntN(2) == 0 {
			m.RepeatRow(rng.IntN(y))
			continue
		}
		row := m.AddRow()
		clear(row)
		for rng.IntN(height+1) < 2 && rng.IntN(4) > 0 {
			row[rng.IntN(len(row))] = 1
		}
	}
	return m
}

// plainBounds returns the bounds of the pixels of m that differ from other(y).
func plainBounds(m *Image, other func(y int) []byte) (box image.Rectangle) {
	d := int(m.Depth)
	for y := range m.Height {
		p, q := m.Row(y), other(y)
		for x := range m.Width {
			if !bytes.Equal(p[x*d:x*d+d], q[x*d:x*d+d]) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestBoundsMatchPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		width, height := 1+rng.IntN(40), 1+rng.IntN(200)
		if i%10 == 0 {
			width, height = 1+rng.IntN(3*len(zeros)), 1+rng.IntN(4)
		}
		depth := []Depth{Indexed, TrueColor}[rng.IntN(2)]
		prev, cur := sparse(rng, width, height, depth), sparse(rng, width, height, depth)
		if got, want := Changed(prev, cur), plainBounds(cur, prev.Row); got != want {
			t.Fatalf("case %d: Changed is %v, want %v", i, got, want)
		}
		blank := make([]byte, cur.Stride())
		if got, want := Visible(cur), plainBounds(cur, func(int) []byte { return blank }); got != want {
			t.Fatalf("case %d: Visible is %v, want %v", i, got, want)
		}
		if got := Changed(cur, cur); got != (image.Rectangle{}) {
			t.Fatalf("case %d: an image differs from itself in %v", i, got)
		}
	}
}

func TestCropAndDifferenceMatchPlainCopies(t *testing.T) {
	const unchanged = 200
	rng := rand.New(rand.NewPCG(3, 4))
	var crop, difference Image
	for i := range 1000 {
		width, height := 1+rng.IntN(40), 1+rng.IntN(200)
		prev, cur := sparse(rng, width, height, Indexed), sparse(rng, width, height, Indexed)
		for j := range cur.Pix {
			cur.Pix[j] *= byte(rng.Uint32())
		}
		x, y := rng.IntN(width), rng.IntN(height)
		r := image.Rect(x, y, x+1+rng.IntN(width-x), y+1+rng.IntN(height-y))
		crop.Crop(cur, r)
		difference.Difference(prev, cur, r, unchanged)
		for y := range r.Dy() {
			want := bytes.Clone(cur.Row(r.Min.Y + y)[r.Min.X:r.Max.X])
			expectRow(t, i, &crop, y, want)
			for x, old := range prev.Row(r.Min.Y + y)[r.Min.X:r.Max.X] {
				if want[x] == old {
					want[x] = unchanged
				}
			}
			expectRow(t, i, &difference, y, want)
		}
	}
}

func expectRow(t *testing.T, number int, m *Image, y int, want []byte) {
	t.Helper()
	if !bytes.Equal(m.Row(y), want) {
		t.Fatalf("case %d: row %d is %v, want %v", number, y, m.Row(y), want)
	}
	if y > 0 && bytes.Equal(m.Row(y-1), want) && m.IDs[y] != m.IDs[y-1] {
		t.Fatalf("case %d: row %d equals the one above, but has another ID", number, y)
	}
}

func TestRuns(t *testing.T) {
	for _, c := range []struct {
		pix         string
		runs, first int
	}{
		{"a", 1, 1},
		{"aab", 2, 2},
		{"aaaaaaaab", 2, 8},
		{"aaaaaaaaaaaaaaaaaaa", 1, 19},
		{"a\xe1a\xe1\x00\x00\x80\x80\x80bcccccccccd", 9, 1},
	} {
		m := Image{Pix: []byte(c.pix)}
		if runs, first := m.Runs(), RunLength(m.Pix, 'a'); runs != c.runs || first != c.first {
			t.Errorf("%q has %d runs, the first of %d; want %d and %d", c.pix, runs, first, c.runs, c.first)
		}
	}
}
