package sqlext

import (
	"encoding/json"
	"fmt"
	"maps"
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
