package memory

import (
	"runtime"
	"testing"
)

func TestAccountsShareALimitWhileTheyAreReachable(t *testing.T) {
	const megabyte = 1 << 20
	b := NewBudget(10 * megabyte)
	first, second := b.Open(), b.Open()
	if !first.Hold(6*megabyte) || second.Hold(6*megabyte) || !second.Hold(4*megabyte) {
		t.Error("want room for 6 and 4 megabytes, but not for 6 and 6")
	}
	runtime.KeepAlive(first)
	if !second.Hold(10*megabyte) || second.Hold(11*megabyte) {
		t.Error("want room for 10 megabytes once the other account is gone, and no more")
	}
}
