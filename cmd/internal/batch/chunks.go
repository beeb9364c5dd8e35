package batch

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ballpark-go/ballpark/cmd/internal/source"
	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// Numbers of rows.
const (
	wholeRows   = 20000 // a table of no more is read at once
	chunkRows   = 4096
	plannedRows = 4096 // without an actual, in the sample that a larger table's model is fitted to
)

// estimateRelation gives every row of a table its estimates, in memory that only its history can grow.
func (a *annotation) estimateRelation(ctx context.Context, r *source.Relation) error {
	size := chunkRows
	if r.Count <= wholeRows {
		size = wholeRows
	}
	first, err := r.Next(ctx, nil, size)
	if err != nil {
		return err
	}
	t, err := r.Table(first, nil)
	if err != nil {
		return err
	}
	if r.Count > wholeRows {
		return a.estimateChunks(ctx, r, first, t)
	}
	annotated, err := core.Annotate(ctx, t, a.Estimate)
	if err != nil {
		return err
	}
	a.result.Summary = annotated.Summary
	a.noteModel(annotated.Model)
	return r.Put(ctx, first, a.result.Model, annotated.Columns)
}

// estimateChunks estimates each chunk while SQLite stores the one before it and reads the one after.
func (a *annotation) estimateChunks(ctx context.Context, r *source.Relation, chunk *source.Chunk, sample *table.Table) (err error) {
	if a.learns() {
		if sample, err = a.sample(ctx, r, sample); err != nil {
			return err
		}
	}
	annotator, err := core.NewAnnotator(ctx, sample, a.Estimate)
	if err != nil {
		return err
	}
	a.noteModel(annotator.Model())
	r.Skip(sample, func(column *table.Column) bool { return !a.needs(annotator.Model(), column) })

	store := func() error { return nil }
	for done := 0; len(chunk.Rowids) > 0; done += chunkRows {
		if a.Estimate.Progress != nil {
			a.Estimate.Progress(done, r.Count)
		}
		current, columns := chunk, []table.Addition(nil)
		var estimating errgroup.Group
		estimating.Go(func() error {
			t, err := r.Table(current, sample)
			if err == nil {
				columns, err = annotator.Columns(t)
			}
			return err
		})
		if err = store(); err == nil {
			chunk, err = r.Next(ctx, current, chunkRows)
		}
		if err := cmp.Or(estimating.Wait(), err); err != nil {
			return err
		}
		store = func() error { return r.Put(ctx, current, a.result.Model, columns) }
	}
	a.result.Summary = annotator.Summary()
	return store()
}

// sample reads the rows to learn from. The first chunk shows which columns may hold actuals.
func (a *annotation) sample(ctx context.Context, r *source.Relation, first *table.Table) (*table.Table, error) {
	method, err := core.MethodNamed(cmp.Or(a.Estimate.Method, "auto"))
	if err != nil {
		return nil, err
	}
	actuals, others := first.WithRole(table.Effort), plannedRows
	if target, err := first.Lookup(a.Estimate.Target); a.Estimate.Target != "" && err == nil {
		actuals = []int{target}
	} else if method.Output != model.Effort || len(actuals) == 0 && len(first.WithRole(table.LOC)) > 0 {
		others = r.Count // a size is known for nearly every row
	}
	chunk, err := r.Sample(ctx, first, actuals, others)
	if err != nil {
		return nil, err
	}
	return r.Table(chunk, nil)
}

// needs reports whether a column may bear on a model's new columns or on the summary.
func (a *annotation) needs(m *core.Model, column *table.Column) bool {
	is := func(name string) bool {
		return name != "" && strings.HasPrefix(table.Key(column.Name), table.Key(name))
	}
	return column.Ours || column.Role != "" && column.Role != table.Remark ||
		slices.ContainsFunc([]string{m.Target, m.By, a.Estimate.Target, a.Estimate.By}, is) ||
		slices.ContainsFunc(m.Inputs, func(input model.Input) bool { return is(input.Name) })
}
