package windowtest

// Display names the desktop as DISPLAY does.
func (d *Desktop) Display() string { return d.display }
