package picture

import "errors"

func openHEIF([]byte, Options) (*source, error) { return nil, errors.ErrUnsupported }
