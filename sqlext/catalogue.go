package sqlext

var catalogue []*function
