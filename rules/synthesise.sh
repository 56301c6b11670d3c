#!/usr/bin/env bash
# Maps a module to a cell library, and times it with an ideal clock and no delay at its ports:
#   LIBERTY TOP SLANG_ARGUMENT...
# Memories are left out: their ports count as the module's own.
set -euo pipefail

liberty=$1 top=$2
shift 2
work=${CAIRN_KEEP:-$(mktemp -d)}
[[ -n ${CAIRN_KEEP-} ]] || trap 'rm -rf "$work"' EXIT

printf '%s\n' 'set_driving_cell BUFX2' 'set_load 20' >"$work/constraints"
echo 'strash; &get -n; &st; &nf; &put; topo; buffer -p -c -N 24; topo; upsize -c; dnsize -c' >"$work/abc"
yosys -q -p "
  read_slang -DSYNTHESIS --single-unit --ignore-assertions --compat vcs --blackboxed-module cairn_ram --top $top $*
  synth -flatten -noabc -noshare -top $top
  delete t:\$scopeinfo
  dfflibmap -liberty $liberty
  abc -liberty $liberty -constr $work/constraints -script $work/abc
  setattr -mod -unset keep_hierarchy
  setattr -unset keep_hierarchy
  flatten
  delete t:\$scopeinfo
  expose -evert t:cairn_ram*
  setundef -zero
  splitnets -ports
  opt_clean -purge
  rename -wire -suffix .ff t:DFF*
  rename -enumerate
  tee -q -o $work/stat stat -liberty $liberty -top $top
  write_verilog -noattr -noexpr $work/netlist.v" >&2

cat >"$work/sta.tcl" <<END
read_liberty $liberty
read_verilog $work/netlist.v
link_design $top
create_clock -name clk -period 100 [get_ports clk_i]
set_input_delay -clock clk 0 [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay -clock clk 0 [all_outputs]
report_checks -path_delay max -path_group clk -digits 2 -fields {net fanout}
report_checks -path_delay max -path_group clk -digits 2 -group_count 400 -format end
exit
END
sta -no_splash "$work/sta.tcl" >"$work/timing"
grep Error "$work/timing" >&2 || true
awk '/Chip area for (top )?module/ { area = $NF } END { printf "kge %.1f\n", area / 24 / 1000 }' "$work/stat"
awk '/slack \(/ { printf "ns %.2f\n", 100 - $1; exit }' "$work/timing"
