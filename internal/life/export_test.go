package life

// The tests that need package patfile, which imports this one, live outside it.
var (
	Seeded        = seeded
	Soup          = soup
	RandomRule    = randomRule
	BoardSuffixes = boardSuffixes
	ConfigFor     = configFor
	MustNew       = mustNew
	MustAdvance   = advance
)

const RuleFamilies = ruleFamilies
