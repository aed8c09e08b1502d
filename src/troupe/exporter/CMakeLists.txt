troupe_room(exporter USES rhai graph baked player launcher checker test_api)
