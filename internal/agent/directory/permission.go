package directory

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
)

// Permit adds, changes or removes one line of an agent's permission list. An administrator who has the agent may remove one too.
func (d *Directory) Permit(ctx context.Context, person string, asked protocol.Permit) error {
	return d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		offer, err := r.Find(asked.Agent)
		if err == nil && (!asked.Remove || !r.Person.IsAdmin()) {
			err = offer.ForOwner()
		}
		if err != nil {
			return nil, err
		}
		a := offer.Agent
		line, err := d.lineOf(r, a, asked)
		a.Permissions = slices.Clone(a.Permissions)
		switch at := slices.IndexFunc(a.Permissions, func(p agent.Permission) bool { return p.Holder == line.Holder && p.ID == line.ID }); {
		case at >= 0 && asked.Remove:
			a.Permissions = slices.Delete(a.Permissions, at, at+1)
		case at >= 0:
			a.Permissions[at] = line
		case !asked.Remove:
			a.Permissions = append(a.Permissions, line)
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(a) }, err
	})
}

// lineOf turns a name into an id.
func (d *Directory) lineOf(r agent.Roster, a agent.Agent, asked protocol.Permit) (agent.Permission, error) {
	line := asked.Permission
	if !asked.Remove && line.Level != agent.View && line.Level != agent.Edit {
		return line, fault.BadRequest("a permission is view or edit")
	}
	switch line.Holder {
	case agent.Everyone:
		line.ID = ""
		return line, nil
	case agent.OnePerson:
		account, err := d.People.Find(line.ID)
		if line.ID = account.ID; err == nil && account.ID == a.Owner {
			err = fault.BadRequest("the owner needs no permission")
		}
		return line, err
	case agent.ProjectMembers:
		if asked.Remove && slices.ContainsFunc(a.Permissions, func(p agent.Permission) bool { return p.ID == line.ID }) {
			return line, nil
		}
		project, err := r.FindProject(line.ID)
		line.ID = project.ID
		return line, err
	}
	return line, fault.BadRequest("a permission is for a person, a project's members or everyone")
}

// SetMember adds someone to a project, or takes them out, which makes their agents in it private. Anyone may leave.
func (d *Directory) SetMember(ctx context.Context, person string, asked protocol.Membership) error {
	account, err := d.People.Find(asked.Account)
	if err != nil {
		return err
	}
	folder := access.Power{Kind: access.WorkInFolder}
	err = d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		p, err := r.FindProject(asked.Project)
		folder.Target = p.ID
		switch {
		case err != nil:
			return nil, err
		case !p.Editable && (asked.Member || account.ID != person):
			return nil, agent.OwnerOnly(p.Name)
		case account.ID == p.Owner && !asked.Member:
			return nil, fault.BadRequest("a project's owner cannot leave it")
		}
		p.Members = slices.DeleteFunc(slices.Clone(p.Members), func(id string) bool { return id == account.ID })
		var leavers []string
		if !asked.Member {
			leavers = []string{account.ID}
		} else if account.ID != p.Owner {
			p.Members = append(p.Members, account.ID)
		}
		leave, err := d.leaving(ctx, p, leavers)
		return func(tx *store.Tx) error { return errors.Join(leave(tx), tx.SaveProject(p)) }, err
	})
	if err == nil && !asked.Member && slices.Contains(account.Powers, folder) {
		_, err = d.Grant(ctx, person, protocol.PowerGrant{Account: account.ID, Power: folder})
	}
	return err
}

// Grant gives a member a power, or takes it away. What it is for is named by id or name, and is first shared with them.
func (d *Directory) Grant(ctx context.Context, admin string, asked protocol.PowerGrant) (access.Account, error) {
	account, err := d.People.Find(asked.Account)
	power := asked.Power
	if err = cmp.Or(err, power.Check()); err == nil && (asked.On || !slices.Contains(account.Powers, power)) {
		power.Target, err = d.target(ctx, admin, account, power, asked.On)
	}
	if err != nil {
		return account, err
	}
	return d.People.Change(ctx, account.ID, func(a *access.Account) {
		if a.Powers = slices.DeleteFunc(a.Powers, func(held access.Power) bool { return held == power }); asked.On {
			a.Powers = append(a.Powers, power)
		}
	})
}

func (d *Directory) target(ctx context.Context, admin string, to access.Account, power access.Power, share bool) (string, error) {
	r, err := d.roster(ctx, admin, nil)
	if err != nil {
		return "", err
	}
	switch power.Kind {
	case access.UseServer:
		missing, err := d.missingServers(ctx, agent.Agent{Servers: []string{power.Target}}, func(string) bool { return true })
		if err == nil && len(missing) > 0 {
			err = fault.New(fault.NotFound, "There is no MCP server %q. Run `parley mcp list` to see them.", power.Target)
		}
		return power.Target, err
	case access.UseCodingAgent:
		offer, err := r.Find(power.Target)
		if err == nil && offer.Agent.Coding == nil {
			err = fault.BadRequest("that is not a coding agent")
		} else if err == nil && share && !r.Team.Has(offer.Agent, to.ID) {
			err = d.Permit(ctx, admin, protocol.Permit{Agent: offer.Agent.ID, Permission: agent.Permission{Holder: agent.OnePerson, ID: to.ID, Level: agent.View}})
		}
		return offer.Agent.ID, err
	case access.WorkInFolder:
		project, err := r.FindProject(power.Target)
		if err == nil && share && project.Folder == "" {
			err = fault.BadRequest("that project has no folder")
		} else if err == nil && share {
			err = d.SetMember(ctx, admin, protocol.Membership{Project: project.ID, Account: to.ID, Member: true})
		}
		return project.ID, err
	}
	return "", nil
}
