package sqlext

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core"
)

const mostMethodBytes = 4096

// parseMethod reads a method's name, or a flat JSON object of the name and options.
func parseMethod(text string) (core.Options, error) {
	options := core.Options{Method: "auto", Set: map[string]string{}}
	if len(text) > mostMethodBytes {
		return options, fmt.Errorf("method is %d bytes long; the limit is %d", len(text), mostMethodBytes)
	}
	if !isJSON(text) {
		options.Method = strings.TrimSpace(text)
		return options, nil
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &members); err != nil {
		return options, fmt.Errorf(`method is %s: %w; give JSON such as {"method":"auto","seed":7}`, quote(text), err)
	}
	general := map[string]*string{"method": &options.Method, "by": &options.By, "unit": &options.Unit, "size_unit": &options.SizeUnit}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		value := string(members[name])
		if strings.ContainsAny(value[:1], "[{n") {
			return options, fmt.Errorf("the method's option %s is %s; give a string or a number", name, quote(value))
		}
		_ = json.Unmarshal(members[name], &value) // what is no string keeps its own spelling
		if field, ok := general[name]; ok {
			*field = value
		} else {
			options.Set[name] = value
		}
	}
	return options, nil
}

// flagAdvice rewords, in order, what core says of the command line's flags. The last drops any
// advice that SQL has no way to follow.
var flagAdvice = []struct {
	flag *regexp.Regexp
	sql  string
}{
	{regexp.MustCompile(`--set (\w+)=(\w+)`), `the method's option "$1":"$2"`},
	{regexp.MustCompile(`--size-unit (lines|kloc)`), `the method's option "size_unit":"$1"`},
	{regexp.MustCompile(`--size-unit\b`), `the method's option size_unit`},
	{regexp.MustCompile(`--(?:set (\w+)|(unit|by))\b`), `the method's option $1$2`},
	{regexp.MustCompile(`^--use: `), ``},
	{regexp.MustCompile(`name them with --map \S+`), `give the inputs those names`},
	{regexp.MustCompile(`name its column with --map (\w+)=\w+`), `give it as the input '$1'`},
	{regexp.MustCompile(`; [^;\n]*--(?:use|ignore|target|finished|map|history)\b[^;\n]*?(\.?)(?m:$)`), `$1`},
}

func inSQLTerms(text string) string {
	for _, advice := range flagAdvice {
		text = advice.flag.ReplaceAllString(text, advice.sql)
	}
	return text
}
