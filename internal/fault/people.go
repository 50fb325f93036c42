package fault

// Why a person may not do something.
const (
	AdminsOnly Code = "admins_only"
	SignedOut  Code = "signed_out"
	OwnerStays Code = "owner_stays"
	ViewOnly   Code = "view_only"   // name
	OwnerOnly  Code = "owner_only"  // name
	NotShared  Code = "not_shared"  // name
	ModelDown  Code = "model_down"  // provider
	NotGranted Code = "not_granted" // name
)
