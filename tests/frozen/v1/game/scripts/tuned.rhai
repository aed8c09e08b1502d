fn props() { #{ speed: 1.0, lives: 1, armed: false, title: #{ value: "", hint: "Its name", tab: "Looks" }, home: #{ x: 0.0, y: 0.0, z: 0.0 } } }
