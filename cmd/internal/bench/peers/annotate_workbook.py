"""Annotate a register as an analyst's script would: a forest, ten folds for its ranges, openpyxl."""

import sys

import numpy as np
import openpyxl
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import KFold, cross_val_predict

EFFORT = "Actual effort (h)"


def main(path: str, out: str) -> None:
    register = pd.read_excel(path)
    inputs = pd.get_dummies(register.drop(columns=["ID", "Project", "Status", EFFORT])).to_numpy(float)
    finished = register[EFFORT].notna().to_numpy()
    actual = np.log(register[EFFORT].to_numpy()[finished])

    forest = RandomForestRegressor(random_state=1)
    estimate = np.empty(len(register))
    estimate[finished] = cross_val_predict(forest, inputs[finished], actual, cv=KFold(10, shuffle=True, random_state=1))
    estimate[~finished] = forest.fit(inputs[finished], actual).predict(inputs[~finished])
    errors = actual - estimate[finished]

    book = openpyxl.load_workbook(path)
    sheet = book.worksheets[0]
    for column, percent in enumerate((10, 50, 80, 90), start=sheet.max_column + 1):
        sheet.cell(1, column, f"P{percent}")
        for row, hours in enumerate(np.exp(estimate + np.percentile(errors, percent)), start=2):
            sheet.cell(row, column, hours)
    book.save(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
