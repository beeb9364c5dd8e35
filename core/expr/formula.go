package expr

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// Excel's limits on one formula, less room for what a caller puts around it.
const (
	longestFormula = 8000
	deepestFormula = 54
	longestText    = 255
	mostChoices    = 254
)

// ErrTooLong says that an expression does not fit in a spreadsheet cell.
var ErrTooLong = errors.New("the arithmetic is too long for one spreadsheet formula")

// formulaForms let an error value stand for a missing one, since it passes through all but IFERROR.
var formulaForms = map[Op]string{
	OpMissing: "NA()",
	OpSub:     "(%s-%s)",
	OpDiv:     "(%s/%s)",
	OpPow:     "EXP(LN(%s)*%s)", // POWER would take a base of zero
	OpLn:      "LN(%s)",
	OpExp:     "EXP(%s)",
	OpMin:     "MIN(%s,%s)",
	OpMax:     "MAX(%s,%s)",
	OpIfLess:  "IF(%s<%s,%s,%s)",
	OpFill:    "IFERROR(%s,%s)",
}

// Formula prints the node as a spreadsheet formula with no "=". Its result is an error value
// where Eval's is missing. A Param is printed as its name, for the workbook to define, and a source
// with no cell is missing.
func Formula(n *Node, sources []Source) (string, error) {
	p := &formulaPrinter{sources: sources}
	text := guarded(p.print(n, 0), sources)
	if p.tooLong || len(text) > longestFormula {
		return "", ErrTooLong
	}
	return text, nil
}

// guarded gives no result once a number has been typed over with text, or an amount is negative.
func guarded(formula string, sources []Source) string {
	var numbers, amounts []string
	for _, source := range sources {
		if source.Column != "" && source.Words == nil && source.Kind <= Amount {
			numbers = append(numbers, source.Column)
		}
		if source.Column != "" && source.Kind == Amount {
			amounts = append(amounts, source.Column)
		}
	}
	if numbers != nil && strings.Contains(formula, "IFERROR(") {
		formula = fmt.Sprintf("IF(COUNTA(%[1]s)>COUNT(%[1]s),NA(),%s)", strings.Join(numbers, ","), formula)
	}
	if amounts != nil {
		formula = fmt.Sprintf("IF(MIN(%s)<0,NA(),%s)", strings.Join(amounts, ","), formula)
	}
	return formula
}

type formulaPrinter struct {
	sources []Source
	tooLong bool
}

func (p *formulaPrinter) print(n *Node, depth int) string {
	if p.tooLong {
		return ""
	}
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = p.print(arg, depth+strings.Count(formulaForms[n.Op], "("))
	}
	text := p.operation(n, args)
	p.tooLong = p.tooLong || len(text) > longestFormula || depth > deepestFormula
	return text
}

func (p *formulaPrinter) operation(n *Node, args []string) string {
	switch {
	case n.Op == OpConst:
		return formulaNumber(n.Value)
	case n.Op == OpParam:
		return n.Name
	case n.Op == OpInput:
		return readCell(p.sources[n.Input])
	case n.Op == OpLookup:
		source := p.sources[n.Input]
		p.tooLong = p.tooLong || len(source.Words) >= mostChoices
		words := make([]Word, len(source.Words))
		for i, word := range source.Words {
			words[i] = Word{word.Text, Lookup(0, n.Values, n.Value).Eval([]float64{word.Value})}
		}
		return chooseByWord(source.Column, words, n.Value)
	case (n.Op == OpAdd || n.Op == OpMul) && len(args) == 0:
		return formulaNumber(n.Eval(nil))
	case n.Op == OpAdd:
		return "(" + strings.Join(args, "+") + ")"
	case n.Op == OpMul:
		return "(" + strings.Join(args, "*") + ")"
	}
	return fill(formulaForms[n.Op], args)
}

// readCell never takes a blank for zero. Text counts only as one of the source's words, because
// how a spreadsheet reads text as a number depends on its user's language.
func readCell(source Source) string {
	byWord := chooseByWord(source.Column, source.Words, math.NaN())
	if source.Kind == Rating || source.Kind == Category || source.Column == "" {
		return byWord
	}
	return fmt.Sprintf("IF(ISNUMBER(%[1]s),%[1]s,%s)", source.Column, byWord)
}

// chooseByWord compares texts itself, since MATCH would take * and ? in a cell for wildcards.
func chooseByWord(cell string, words []Word, otherwise float64) string {
	var texts, places []string
	values, seen := []string{formulaNumber(otherwise)}, map[string]bool{}
	for _, word := range words {
		// TRIM knows only the plain space.
		text := strings.ToLower(strings.Join(strings.FieldsFunc(word.Text, func(r rune) bool { return r == ' ' }), " "))
		if !seen[text] && len(text) <= longestText {
			seen[text] = true
			texts, places = append(texts, FormulaText(text)), append(places, fmt.Sprint(len(values)))
			values = append(values, formulaNumber(word.Value))
		}
	}
	if texts == nil {
		return values[0]
	}
	return fmt.Sprintf("CHOOSE(1+SUMPRODUCT((LOWER(TRIM(%s))={%s})*{%s}),%s)",
		cell, strings.Join(texts, ","), strings.Join(places, ","), strings.Join(values, ","))
}

// FormulaText quotes a text for a spreadsheet formula.
func FormulaText(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func formulaNumber(x float64) string {
	if math.IsNaN(x) {
		return formulaForms[OpMissing]
	}
	return signed(x, shortest(x))
}

// fill puts the texts into a form for fmt.
func fill(form string, texts []string) string {
	operands := make([]any, len(texts))
	for i, text := range texts {
		operands[i] = text
	}
	return fmt.Sprintf(form, operands...)
}
