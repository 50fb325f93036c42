package office

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	// lastDay is the serial number of 9999-12-31, and firstDay that of 0001-01-01.
	lastDay, firstDay = 2958465, -693593
	// daysTo1904 separates the two systems' serial numbers for one date.
	daysTo1904 = 1462
	day        = 24 * time.Hour
	// longestPattern is ample for a telephone or an account number.
	longestPattern = 40
)

func (f numberFormat) apply(value float64, date1904 bool) string {
	s := f.sectionFor(value)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return "#NUM!"
	case s.date || s.clock || s.elapsed:
		return s.moment(value, date1904)
	case s.digits == "" || s.scaled:
		return decimal(value)
	}
	sign := ""
	if value < 0 {
		sign = "-"
	}
	digits := decimal(math.Abs(value))
	switch {
	case s.percent:
		digits = decimal(timesHundred(math.Abs(value)))
	case value == math.Trunc(value) && math.Abs(value) < 1e15 && len(s.digits) <= longestPattern && !strings.ContainsAny(s.digits, ".,/?"):
		digits = fillPlaceholders(s.digits, digits)
	}
	prefix := s.prefix
	if strings.HasSuffix(prefix, ".") && strings.Trim(prefix, ".$ ") == "" { // As in .00
		prefix = strings.TrimSuffix(prefix, ".")
	}
	return strings.TrimSpace(sign + strings.TrimLeft(prefix, " +-") + digits + strings.TrimPrefix(s.suffix, "."))
}

// decimal gives every digit, except the noise of binary arithmetic in a sum such as 0.1+0.2.
func decimal(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	if short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 12, 64), 64); short == rounded && value != math.Trunc(value) {
		value = rounded
	}
	switch size := math.Abs(value); {
	case size == 0:
		return "0"
	case size < 1e-9 || size >= 1e21:
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// timesHundred moves the decimal point, where multiplying would add noise.
func timesHundred(value float64) float64 {
	shifted, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', -1, 64)+"e2", 64)
	return shifted
}

// fillPlaceholders writes a whole number into a pattern such as 0000-000-000, from the right.
func fillPlaceholders(pattern, digits string) string {
	filled := ""
	for i := len(pattern) - 1; i >= 0 && (digits != "" || strings.Contains(pattern[:i+1], "0")); i-- {
		switch isPlaceholder := pattern[i] == '0' || pattern[i] == '#'; {
		case isPlaceholder && digits != "":
			filled, digits = digits[len(digits)-1:]+filled, digits[:len(digits)-1]
		case pattern[i] != '#':
			filled = pattern[i:i+1] + filled
		}
	}
	return digits + filled
}

// moment writes a serial number as an ISO date, a time of day or a duration.
func (s formatSection) moment(serial float64, date1904 bool) string {
	if serial < firstDay || serial >= lastDay+1 || serial == 0 && s.date && !date1904 {
		return decimal(serial)
	}
	unit := time.Second
	if s.subseconds {
		unit = time.Millisecond
	}
	split := func(serial float64) (int, time.Duration) {
		days := math.Floor(serial)
		rest := time.Duration((serial - days) * float64(day)).Round(unit)
		return int(days) + int(rest/day), rest % day
	}
	days, rest := split(serial)
	// A clock format on a few days' worth is a sum of hours, not a day in 1900.
	if s.elapsed || !s.date && days < 366 || days == 0 && (!date1904 || rest > 0 && !s.clock) {
		days, rest = split(math.Abs(serial))
		if serial < 0 {
			return "-" + clock(days, rest)
		}
		return clock(days, rest)
	}
	if rest == 0 && !s.clock {
		return date(days, date1904)
	}
	return date(days, date1904) + " " + clock(0, rest)
}

func date(days int, date1904 bool) string {
	switch {
	case date1904:
		days += daysTo1904
	case days == 60:
		return "1900-02-29" // Excel counts a day that never was.
	case days > 0 && days < 60:
		days++
	}
	return time.Date(1899, 12, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func clock(days int, rest time.Duration) string {
	return fmt.Sprintf("%02d:%s", days*24+int(rest/time.Hour), time.Time{}.Add(rest).Format("04:05.999"))
}
