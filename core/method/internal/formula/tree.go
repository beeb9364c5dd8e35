package formula

import (
	"github.com/ballpark-go/ballpark/core/expr"
	"github.com/ballpark-go/ballpark/core/learn"
)

// Tree returns a decision tree over the features as arithmetic. Leaf gives the node for a leaf's value.
func Tree(tree *learn.Tree, features []*expr.Node, leaf func(value float64) *expr.Node) *expr.Node {
	var from func(node int) *expr.Node
	from = func(node int) *expr.Node {
		feature, value := tree.Features[node], tree.Values[node]
		if feature == learn.Leaf {
			return leaf(value)
		}
		low, high := tree.Children(node)
		return expr.IfLess(expr.Const(value), features[feature], from(high), from(low))
	}
	return from(0)
}
