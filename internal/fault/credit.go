package fault

// Why a model is not asked, and what can be wrong with a grant, a price or a period.
const (
	NoCredits      Code = "no_credits"
	BudgetSpent    Code = "budget_spent" // amount
	BadAmount      Code = "bad_amount"   // typed, least, most
	NothingGranted Code = "nothing_granted"
	LongNote       Code = "long_note"
	OwnerPaysNot   Code = "owner_pays_not"
	BadPeriod      Code = "bad_period"
)
