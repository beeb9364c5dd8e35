package expr

import (
	"fmt"
	"strings"
)

const (
	sourceAlias = "ballpark_source"
	packedRow   = "ballpark_row"
)

// statement puts the steps together, and selects the outputs from the result.
func (p *sqlPrinter) statement(q Query, result term) string {
	parts := make([]string, len(q.Table))
	for i, part := range q.Table {
		parts[i] = p.identifier(part)
	}
	source := strings.Join(parts, ".") + " AS " + sourceAlias
	last := stepName(len(p.steps) - 1)
	if p.packRow == "" {
		// json_each is SQLite's only lateral join. It has the subquery run once for all the outputs.
		return fmt.Sprintf("SELECT %s.*,\n  %s\nFROM %s, json_each(json_array((\n%s\nSELECT %s FROM %s))) AS ballpark",
			sourceAlias, p.outputs(q.Outputs, "ballpark.value"), source, p.with(""), result.text, last)
	}
	p.steps[0] = append(p.steps[0], fmt.Sprintf(p.packRow, sourceAlias)+" AS "+packedRow)
	return fmt.Sprintf("%s\nSELECT %s,\n  %s\nFROM %s",
		p.with("\n  FROM "+source), fmt.Sprintf(p.unpackRow, packedRow), p.outputs(q.Outputs, result.text), last)
}

// with prints the steps, of which the first reads from what is given and each other from the one before.
func (p *sqlPrinter) with(from string) string {
	steps, carried := make([]string, len(p.steps)), ""
	for i, columns := range p.steps {
		steps[i] = fmt.Sprintf("%s AS (SELECT%s\n  %s%s%s)", stepName(i), carried, strings.Join(columns, ",\n  "), from, p.fence)
		from, carried = "\n  FROM "+stepName(i), " *,"
	}
	return "WITH " + strings.Join(steps, ",\n")
}

func stepName(step int) string { return fmt.Sprintf("ballpark_step%d", step+1) }

func (p *sqlPrinter) outputs(outputs []Output, figure string) string {
	columns := make([]string, len(outputs))
	for i, output := range outputs {
		value := figure + " * " + p.number(output.Factor)
		if output.Labels != nil {
			value = "CASE " + figure
			for place, label := range output.Labels {
				value += fmt.Sprintf(" WHEN %d THEN %s", place, p.text(label))
			}
			value += " END"
		}
		columns[i] = value + " AS " + p.identifier(output.Name)
	}
	return strings.Join(columns, ",\n  ")
}
