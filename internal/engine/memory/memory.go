// Package memory shares one limit among all the copies of a world.
package memory

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
)

// An Error reports that a world needs more than its budget.
type Error struct {
	Generation int64 // the first that could not be reached
	Limit      int64 // in bytes
}

func (e *Error) Error() string {
	return fmt.Sprintf("the world needs more than %s of memory at generation %d; raise --max-memory, or stop sooner", bytesize.FormatBinary(e.Limit), e.Generation)
}

// Unwrap gives the error its kind.
func (e *Error) Unwrap() error { return fault.Memory.Errorf("max-memory", "%s", e.Error()) }

// A Budget is a number of bytes for its accounts to share, from any goroutine.
//
// Worlds need no closing, so an account counts until it is unreachable. Before
// a budget refuses, it runs Go's collector to find out which are.
type Budget struct {
	limit int64

	mu     sync.Mutex
	used   int64 // the sum of the grants
	grants []*grant
	tidyAt int // the number of grants at which to look for dead ones
}

type grant struct {
	account weak.Pointer[Account]
	bytes   int64
}

// NewBudget returns a budget of so many bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Limit returns the bytes of the whole budget.
func (b *Budget) Limit() int64 { return b.limit }

// Exceeded returns the error for a generation that b has no room for.
func (b *Budget) Exceeded(generation int64) error { return &Error{generation, b.limit} }

// An Account is what one owner holds of a budget.
type Account struct {
	budget *Budget
	grant  *grant // nil while it is petty
}

// Grants are multiples of this, so that few changes take the lock. Less is
// free, as a search makes thousands of tiny worlds a second.
const petty = 32 << 10

// Open returns an account that holds nothing.
func (b *Budget) Open() *Account { return &Account{budget: b} }

// Hold records that the owner now has so many bytes in all. It reports whether
// the budget has room for them; if not, the owner must stop growing.
func (a *Account) Hold(bytes int64) bool {
	bytes -= bytes % petty
	if a.grant == nil && bytes == 0 || a.grant != nil && bytes == a.grant.bytes {
		return true
	}
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if a.grant == nil {
		if len(b.grants) >= b.tidyAt {
			b.tidy()
		}
		a.grant = &grant{account: weak.Make(a)}
		b.grants = append(b.grants, a.grant)
	}
	more := bytes - a.grant.bytes
	a.grant.bytes, b.used = bytes, b.used+more
	if more > 0 && b.used > b.limit {
		runtime.GC()
		b.tidy()
		runtime.KeepAlive(a)
	}
	return more <= 0 || b.used <= b.limit
}

// tidy takes back the grants of accounts that are gone.
func (b *Budget) tidy() {
	b.grants = slices.DeleteFunc(b.grants, func(g *grant) bool {
		gone := g.account.Value() == nil
		if gone {
			b.used -= g.bytes
		}
		return gone
	})
	b.tidyAt = 2*len(b.grants) + 16
}
