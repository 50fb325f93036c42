-- +goose Up
ALTER TABLE accounts ADD COLUMN record TEXT NOT NULL DEFAULT '';
-- The settings that are a person's own. The local owner's are in the settings file.
ALTER TABLE accounts ADD COLUMN settings TEXT NOT NULL DEFAULT '';

UPDATE accounts SET record = json_object('name', 'owner', 'admin', json('true'), 'powers', json_array()) WHERE id = 'local';

-- Who besides the owner may use an agent, apart from its record so that only theirs are decoded.
ALTER TABLE agents ADD COLUMN permissions TEXT NOT NULL DEFAULT '';
