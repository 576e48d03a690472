package stamp

// OrderVote works out the Order of one source's dates from a sample of them. The zero value is ready.
//
//	05/06/2024, 13/06/2024    only day first reads both
//	05/06/2024, 06/06/2024    day first, in which they are a day apart and not a month
//	05/06/2024 alone          month first, in doubt
type OrderVote struct {
	orders      []Order
	ruledOut    [DayFirst + 1]bool
	first, last [DayFirst + 1]int64
	dates       int
}

// Add counts the stamp that text starts with, and reports whether its date can be read in several orders.
func (v *OrderVote) Add(text []byte) bool {
	parts, end := readDateParts(text)
	if end == 0 || len(parts.orders()) < 2 {
		return false
	}
	if _, end := readLooseClock(text, end, 0); end == 0 {
		return false
	}
	if v.dates++; v.dates == 1 {
		v.orders = parts.orders()
	}
	for _, order := range v.orders {
		date, ok := parts.midnight(order)
		if v.ruledOut[order] = v.ruledOut[order] || !ok; v.dates == 1 {
			v.first[order], v.last[order] = date, date
		}
		v.first[order], v.last[order] = min(v.first[order], date), max(v.last[order], date)
	}
	return true
}

// Agree rules out the orders in which the stamp of text is more than a day from another stamp of the same moment.
func (v *OrderVote) Agree(text []byte, other Stamp) {
	var far []Order
	for _, order := range v.orders {
		s, _ := ReadLoose(text, order)
		if apart := s.Until(other); max(apart, -apart) > day {
			far = append(far, order)
		}
	}
	for _, order := range far {
		v.ruledOut[order] = v.ruledOut[order] || len(far) < len(v.orders)
	}
}

// Result returns the order in which the dates are closest together. It is in doubt where another gives other dates that are as close.
func (v *OrderVote) Result() (best Order, inDoubt bool) {
	for _, order := range v.orders {
		switch span, bestSpan := v.last[order]-v.first[order], v.last[best]-v.first[best]; {
		case v.ruledOut[order]:
		case best == UsualOrder || span < bestSpan:
			best, inDoubt = order, false
		case span == bestSpan && v.first[order] != v.first[best]:
			inDoubt = true
		}
	}
	return best, inDoubt
}
