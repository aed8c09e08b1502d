troupe_room(exporter USES player launcher checker test_api)
