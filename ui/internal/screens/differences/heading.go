package differences

import (
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// mostListed is how many nodes get a line each. With more, the lines would push the differences off the screen.
const mostListed = 8

// heading says who is compared with whom, over what time, and whose clock is off.
func heading(s *session.Session, c analyze.Comparison, width int) (lines []string) {
	if len(c.Nodes) < 2 {
		lines = append(lines, paint.Say(width, paint.Bold, "The filter leaves fewer than two nodes to compare."))
	}
	if skews := s.Skews(); len(skews) > 0 {
		lines = append(lines, paint.Say(width, paint.Yellow, "~ shifts: "+skews[0].Summary))
	}
	for _, peers := range c.Peers {
		window := "while each has logs"
		if peers.Window == analyze.WholeSpan {
			window = "the whole span"
		}
		who := figure.Plural(len(peers.Nodes), strings.TrimSpace(peers.Role+" node"))
		lines = append(lines, paint.NewLine(width).Add(paint.Bold, " Among "+who+" ").Add(paint.Plain, s.Between(peers.First, peers.Last)+", "+window).String())
		for _, node := range c.Nodes {
			if len(c.Nodes) <= mostListed && slices.Contains(peers.Nodes, node.Name) {
				lines = append(lines, drawNode(s, node, width))
			}
		}
	}
	if left := c.Uncompared(); len(left) > 0 && len(c.Nodes) >= 2 {
		for i, node := range left {
			left[i] = s.View.NodeName(node)
		}
		lines = append(lines, paint.Say(width, paint.Faint, "With no like, or no logs (R compares across roles): "+strings.Join(left, ", ")))
	}
	return lines
}

func drawNode(s *session.Session, node index.Group, width int) string {
	return paint.NewLine(width).Space(1).
		Cell(s.View.NodeStyle(node.Name), paint.FitName(s.View.NodeName(node.Name), width/5), min(s.View.NodeWidth, width/5)).
		Right(paint.Plain, figure.Plural(node.Records, "record"), 18).
		Right(paint.Red, figure.Count(session.Errors(node))+" E", 10).
		Right(paint.Yellow, figure.Count(node.Severities[model.Warning])+" W", 10).
		Space(2).Add(paint.Plain, s.Between(node.First, node.Last)).String()
}
