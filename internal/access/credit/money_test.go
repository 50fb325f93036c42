package credit

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
)

func TestAmountsAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]protocol.Money{
		"5": 5_000_000, " 0.1 ": 100_000, ".5": 500_000, "2.": 2_000_000, "1,000.25": 1_000_250_000, "$3": 3_000_000,
		"１２．５": 12_500_000, "－1": -1_000_000, "+7": 7_000_000, "0.000001": 1, "1.50000000": 1_500_000, "0": 0,
	} {
		got, err := parse(typed, protocol.Dollar, -mostAmount, mostAmount)
		assert.NoError(t, err, typed)
		assert.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"", ".", "-", "--1", "1,5", "0,500", "1e3", "NaN", "0x10", "1 000", "0.00001", "$5", "100000001", strings.Repeat("9", 30), strings.Repeat("0", 1<<20)} {
		_, err := parse(typed, protocol.Credit, -mostAmount, mostAmount)
		assert.True(t, fault.Is(err, fault.BadAmount), "%.20s", typed)
	}
}

func TestEveryAmountIsReadBackAsItIsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 1))
	for range 300 {
		amount := protocol.Money(random.Int64N(2*mostAmount)-mostAmount) >> random.IntN(40)
		for _, unit := range []protocol.Money{protocol.Dollar, protocol.Credit} {
			got, err := parse(amount.In(unit), unit, -mostAmount, mostAmount)
			require.NoError(t, err)
			require.Equal(t, amount, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-1,234.50")
	f.Fuzz(func(t *testing.T, typed string) {
		if amount, err := parse(typed, protocol.Credit, -mostAmount, mostAmount); err == nil {
			again, err := parse(amount.In(protocol.Credit), protocol.Credit, -mostAmount, mostAmount)
			require.NoError(t, err)
			require.Equal(t, amount, again)
		}
	})
}

func TestEachKindOfTokenHasItsPrice(t *testing.T) {
	rate := protocol.Rate{Input: 3_000_000, Output: 15_000_000, CacheRead: 300_000, CacheWrite: 4_000_000}
	assert.EqualValues(t, 100*3+700*0.3+200*4+10*15, priceFor(provider.Count{Input: 1000, CacheRead: 700, CacheWrite: 200, Output: 10}, rate))
	assert.EqualValues(t, 1, priceFor(provider.Count{Input: 1}, protocol.Rate{Input: 1}), "it rounds up")
	assert.Zero(t, priceFor(provider.Count{Input: -5, Output: -5, CacheRead: -5}, rate), "no server pays a member")
	huge := provider.Count{Input: math.MaxInt, CacheRead: math.MaxInt, CacheWrite: math.MaxInt, Output: math.MaxInt}
	assert.Positive(t, priceFor(huge, protocol.Rate{Input: mostRate, Output: mostRate, CacheRead: mostRate, CacheWrite: mostRate}))
}
