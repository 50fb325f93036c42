package credit

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"parley/internal/clip"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
)

// These keep every product within 63 bits, whatever a server claims.
const (
	mostTokens = 100_000_000
	mostRate   = 10_000 * protocol.Dollar
	mostAmount = 1_000_000 * protocol.Dollar
)

func tokens(claimed int) int64 { return int64(min(max(claimed, 0), mostTokens)) }

func fromDollars(dollars float64) protocol.Money {
	return protocol.Money(math.Round(min(max(dollars*protocol.Dollar, 0), mostRate)))
}

// priceFor rounds up, so that no request is too small to cost anything.
func priceFor(count provider.Count, rate protocol.Rate) protocol.Money {
	const million = 1_000_000
	of := func(count int, rate protocol.Money) protocol.Money { return protocol.Money(tokens(count)) * rate }
	fresh := count.Input - int(tokens(count.CacheRead)+tokens(count.CacheWrite))
	sum := of(fresh, rate.Input) + of(count.CacheRead, rate.CacheRead) + of(count.CacheWrite, rate.CacheWrite) + of(count.Output, rate.Output)
	return (sum + million - 1) / million
}

// A comma only ever parts thousands, so that 1,5 is refused and not taken for 15.
const numberPattern = `^([-+]?)\$?([1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(\d*))?$`

// parse reads a number of a unit, which an input method may have made full-width.
func parse(typed string, unit, least, most protocol.Money) (protocol.Money, error) {
	const longest = 40
	typed = strings.TrimSpace(typed)
	typed, long := clip.Head(typed, longest), len(typed) > longest
	refusal := fault.New(fault.BadAmount, "%q is not an amount. Write a number from %s to %s, with a point before any decimals.", typed, least.In(unit), most.In(unit)).
		With("typed", typed).With("least", least.In(unit)).With("most", most.In(unit))
	parts := regexp.MustCompile(numberPattern).FindStringSubmatch(width.Narrow.String(typed))
	if long || parts == nil || parts[2]+parts[3] == "" || unit != protocol.Dollar && strings.Contains(parts[0], "$") {
		return 0, refusal
	}
	places, fraction := len(strconv.FormatInt(int64(unit), 10))-1, strings.TrimRight(parts[3], "0")
	if len(fraction) > places {
		return 0, refusal
	}
	digits := parts[1] + strings.ReplaceAll(parts[2], ",", "") + fraction + strings.Repeat("0", places-len(fraction))
	amount, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || amount < int64(least) || amount > int64(most) {
		return 0, refusal
	}
	return protocol.Money(amount), nil
}
