// Package spare keeps values for one goroutine to use again. Unlike a
// sync.Pool it never drops one, so its owner can tell how much memory it holds.
package spare

// A Stack hands out values of T. The zero Stack is ready to use.
type Stack[T any] struct {
	free []*T
	made int64
}

// Take returns a value that was put back, with its stale content, or a new one.
func (s *Stack[T]) Take() *T {
	n := len(s.free)
	if n == 0 {
		s.made++
		return new(T)
	}
	v := s.free[n-1]
	s.free = s.free[:n-1]
	return v
}

// Put gives back a value that Take returned.
func (s *Stack[T]) Put(v *T) { s.free = append(s.free, v) }

// Made returns the number of values there are, taken or not.
func (s *Stack[T]) Made() int64 { return s.made }
