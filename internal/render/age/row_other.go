//go:build !amd64 || purego

package age

func (s *stamps) stamp(change uint64, now uint16) { s.stampPortable(change, now) }

func (t *table) shade(dst []uint8, left int, r row, mask uint64, now uint16) uint64 {
	return t.shadePortable(dst, left, r, mask, now)
}
