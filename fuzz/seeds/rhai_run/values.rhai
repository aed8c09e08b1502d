let a = [3, 1.5, "é", 'c', (), #{ k: [1] }, blob(4, 7), 1..4];
let b = a;
b[5].k.push(a.len);
let s = `${b}`;
s.replace("1", "22");
s[1..3] = "x";
let n = 255;
n[2..5] = 1;
try { a[9] } catch (e) { print(e) }
[s.split(","), parse_json(b[5].to_json()), a == b, n.to_hex(), a.extract(1, 2)]
