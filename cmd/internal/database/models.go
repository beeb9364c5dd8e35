package database

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// ModelsTable is where a database keeps its models.
const ModelsTable = "ballpark_models"

// Model returns the name and JSON of a stored model. An empty name means the only one.
func (c *Conn) Model(ctx context.Context, name string) (string, []byte, error) {
	names, err := c.modelNames(ctx)
	switch {
	case err != nil:
		return "", nil, err
	case len(names) == 0:
		return "", nil, errors.New("the database holds no models; store one with ballpark fit --save NAME")
	case name == "" && len(names) > 1:
		return "", nil, fmt.Errorf("the database holds the models %s; name one as FILE:NAME", strings.Join(names, ", "))
	case name == "":
		name = names[0]
	}
	texts, err := c.Texts(ctx, "SELECT CAST(model AS TEXT) FROM main."+ModelsTable+" WHERE name = ?", name)
	switch {
	case err != nil:
		return "", nil, err
	case len(texts) == 0:
		return "", nil, fmt.Errorf("no model is named %q; the database holds %s", name, strings.Join(names, ", "))
	case len(texts) > 1:
		return "", nil, fmt.Errorf("%d models are named %q; keep one", len(texts), name)
	}
	return name, []byte(texts[0]), nil
}

func (c *Conn) modelNames(ctx context.Context) ([]string, error) {
	if found, err := c.Count(ctx, "SELECT count(*) FROM pragma_table_info(?, 'main')", ModelsTable); found == 0 {
		return nil, err
	}
	return c.Texts(ctx, "SELECT name FROM main."+ModelsTable+" ORDER BY name")
}

// SaveModel stores a model in one transaction. Only force replaces one of the same name.
func (c *Conn) SaveModel(ctx context.Context, name string, model []byte, force bool) error {
	err := c.Exec(ctx, "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS "+ModelsTable+"(name TEXT PRIMARY KEY, model TEXT NOT NULL)")
	if err != nil {
		return err
	}
	taken, err := c.Count(ctx, "SELECT count(*) FROM "+ModelsTable+" WHERE name = ?", name)
	if err != nil {
		return err
	}
	// An update keeps whatever other columns the user has given the table.
	save := "UPDATE " + ModelsTable + " SET model = ? WHERE name = ?"
	if taken == 0 {
		save = "INSERT INTO " + ModelsTable + "(model, name) VALUES (?, ?)"
	} else if !force {
		return fmt.Errorf("a model is already named %q; pass --force to replace it, or save under another name", name)
	}
	return c.Exec(ctx, save+"; COMMIT", string(model), name)
}
