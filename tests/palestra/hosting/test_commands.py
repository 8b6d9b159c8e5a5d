import pytest


@pytest.mark.any_database
def test_help_lists_our_commands(palestra):
    assert {"serve", "scenario"} <= set(palestra.run("help").stdout.split())


@pytest.mark.sqlite
def test_a_command_before_the_first_serve_makes_the_data_folder_and_the_database(palestra):
    data = palestra.data / "not" / "there" / "yet"

    assert palestra.run("dumpdata", "accounts", DATA=data).stdout == "[]"
    assert {"palestra.sqlite3", "secret_key"} <= {path.name for path in data.iterdir()}


@pytest.mark.any_database
def test_a_scenario_leaves_the_data_folder_alone(palestra):
    assert palestra.run("scenario", "--help").returncode == 0
    assert not palestra.data.exists()


@pytest.mark.any_database
def test_a_scenario_needs_no_usable_settings(palestra):
    palestra.data.write_text("A file is in the way.")

    assert palestra.run("scenario", "--help", PORT="eighty").returncode == 0
