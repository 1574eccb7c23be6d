from axe_playwright_python.sync_playwright import Axe

# Axe would otherwise fetch the stylesheets itself, which is slow and which the page's policy may refuse.
OPTIONS = "{resultTypes: ['violations'], preload: false}"


def violations(lab):
    lab.rest()
    if not lab.page.evaluate("'axe' in window"):
        lab.page.evaluate(Axe().axe_script)
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in lab.page.evaluate(f"axe.run({OPTIONS}).then((results) => results.violations)")
        for node in violation["nodes"]
    ]
