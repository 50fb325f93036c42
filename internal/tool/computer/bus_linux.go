package computer

import "parley/internal/notify/desktop"

func sessionBus() string { return desktop.BusAddress() }
