package sqlext

// function is one row of the catalogue.
type function struct {
	name string

	scalar func(c *call) error
	start  func() aggregate // for an aggregate, in place of scalar
}

// aggregate gathers the rows of one group.
type aggregate interface {
	add(c *call) error
	finish(c *call) error
}

type group struct {
	aggregate
	failed bool
}

func (f *function) counts() []int { return []int{0} }

func (f *function) row(c *call) error { return f.scalar(c) }
