package site

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// Machine is how others may name this computer.
type Machine struct {
	Name string
	// Addresses has the one that a phone most likely reaches first.
	Addresses []netip.Addr
}

// virtual starts the names of interfaces that lead to containers, guests or tunnels.
var virtual = []string{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman", "cni", "tun", "utun", "wg", "tailscale", "bridge"}

// ThisMachine asks the system, and sends nothing.
func ThisMachine() Machine {
	var physical, others []netip.Addr
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			switch {
			case each.Flags&net.FlagRunning == 0 || !prefix.Addr().IsGlobalUnicast():
			case slices.ContainsFunc(virtual, func(start string) bool { return strings.HasPrefix(strings.ToLower(each.Name), start) }):
				others = append(others, prefix.Addr())
			default:
				physical = append(physical, prefix.Addr())
			}
		}
	}
	name, _ := os.Hostname()
	return Machine{Name: strings.ToLower(name), Addresses: append(physical, others...)}
}

// address prefers IPv4, and is empty if there is none.
func (m Machine) address(onlyIPv4 bool) string {
	if at := slices.IndexFunc(m.Addresses, netip.Addr.Is4); at >= 0 {
		return m.Addresses[at].String()
	} else if len(m.Addresses) > 0 && !onlyIPv4 {
		return m.Addresses[0].String()
	}
	return ""
}
