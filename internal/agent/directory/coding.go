package directory

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/agent/known"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
)

// Known lists the known coding agents, and for the local owner first adds those that are ready to run and have never been added.
func (d *Directory) Known(ctx context.Context, owner string) ([]protocol.KnownAgent, error) {
	d.finding.Lock()
	defer d.finding.Unlock()
	found, err := d.Store.FoundAgents(ctx, owner)
	for _, k := range known.All {
		if err == nil && owner == access.House && !slices.Contains(found, k.ID) && k.Ready() {
			_, err = d.save(ctx, owner, k.Definition(""), true)
		}
	}
	r, rosterErr := d.roster(ctx, owner, nil)
	all := make([]protocol.KnownAgent, len(known.All))
	for i, k := range known.All {
		all[i] = protocol.KnownAgent{ID: k.ID, Name: k.Name, Package: k.Package, Present: k.Present()}
		for _, offer := range r.Offers {
			if coding := offer.Agent.Coding; coding != nil && coding.Known == k.ID && offer.Editable {
				all[i].Agent = &offer.Agent
			}
		}
	}
	return all, errors.Join(err, rosterErr)
}

// Install adds a known coding agent, and first fetches its package unless the user has it.
func (d *Directory) Install(ctx context.Context, owner, id string) (_ agent.Agent, err error) {
	at := slices.IndexFunc(known.All, func(k known.Agent) bool { return k.ID == id })
	if at < 0 {
		return agent.Agent{}, fault.New(fault.NotFound, "No known coding agent is called %q.", id)
	}
	k, program := known.All[at], ""
	if !k.Ready() {
		if program, err = k.Install(ctx, d.Installs); err != nil {
			return agent.Agent{}, err
		}
	}
	return d.save(ctx, owner, k.Definition(program), true)
}

func profileAccount(id, profile string) string { return "agent " + id + " " + profile }

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// SetProfile creates, changes or removes one of a coding agent's profiles.
func (d *Directory) SetProfile(ctx context.Context, owner string, change protocol.ProfileChange) (err error) {
	if change.Name != "" {
		if change.Name, err = agent.CleanName(change.Name); err != nil {
			return err
		}
	}
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		offer, err := r.Find(change.Agent)
		a := offer.Agent
		if err != nil || a.Coding == nil {
			return nil, errors.Join(err, agent.Refuse("only a coding agent has profiles"))
		}
		if err := offer.ForEditor(); err != nil {
			return nil, err
		}
		env := map[string]string{}
		for name, value := range change.Env {
			if value == "" {
				old, err := d.variables(ctx, a, change.Name)
				if value = old[name]; err != nil {
					return nil, err
				}
			}
			if env[name] = value; !variableName.MatchString(name) {
				// It is not repeated, since a key may have been pasted in its place.
				return nil, agent.Refuse("write each variable as NAME=VALUE")
			}
		}
		a.Coding.Profiles = slices.DeleteFunc(a.Coding.Profiles, func(p agent.Profile) bool { return p.Name == change.Name })
		if account := profileAccount(a.ID, change.Name); change.Remove {
			err = d.Keys.Delete(ctx, account)
		} else {
			encoded, _ := json.Marshal(env)
			err = d.Keys.Set(ctx, account, string(encoded))
			a.Coding.Profiles = append(a.Coding.Profiles, agent.Profile{Name: change.Name, EnvNames: append([]string{}, slices.Sorted(maps.Keys(env))...)})
			slices.SortFunc(a.Coding.Profiles, func(a, b agent.Profile) int { return strings.Compare(a.Name, b.Name) })
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(a) }, err
	})
}

func (d *Directory) variables(ctx context.Context, a agent.Agent, profile string) (env map[string]string, err error) {
	if !a.Coding.HasProfile(profile) {
		return nil, nil
	}
	encoded, err := d.Keys.Get(ctx, profileAccount(a.ID, profile))
	if err == nil {
		err = json.Unmarshal([]byte(encoded), &env)
	}
	return env, err
}

// Environment returns a coding agent's variables with those of a profile after them, as NAME=VALUE.
func (d *Directory) Environment(ctx context.Context, a agent.Agent, profile string) (environ []string, err error) {
	if profile != "" && !a.Coding.HasProfile(profile) {
		// Another account must not be used in its place.
		return nil, fault.New(fault.NotFound, "%s has no profile %q. Choose one of its profiles.", a.Name, profile)
	}
	for _, name := range slices.Compact([]string{"", profile}) {
		env, err := d.variables(ctx, a, name)
		if err != nil {
			return nil, err
		}
		for _, variable := range slices.Sorted(maps.Keys(env)) {
			environ = append(environ, variable+"="+env[variable])
		}
	}
	return environ, nil
}

func (d *Directory) forgetProfiles(ctx context.Context, a agent.Agent) (err error) {
	if a.Coding != nil {
		for _, profile := range a.Coding.Profiles {
			err = errors.Join(err, d.Keys.Delete(ctx, profileAccount(a.ID, profile.Name)))
		}
	}
	return err
}
