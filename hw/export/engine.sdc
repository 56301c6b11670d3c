# Constraints for an engine or its TL-UL wrapper, synthesised alone. Each has one clock, and no
# false or multicycle path inside. Set any of these variables before reading this file.

# In the library's unit of time.
if {![info exists cairn_period]} { set cairn_period 10.0 }
# The shares of a cycle that the rest of the chip takes, before an input and after an output.
if {![info exists cairn_input_share]} { set cairn_input_share 0.2 }
if {![info exists cairn_output_share]} { set cairn_output_share 0.2 }

create_clock -name clk -period $cairn_period [get_ports clk_i]

# rst_ni is timed like any input: it may fall at any time, but must rise in step with the clock.
# alert_rx_i may be from another clock. Timing it too keeps the two wires of each pair together.
set_input_delay -clock clk [expr {$cairn_input_share * $cairn_period}] \
    [get_ports -quiet {rst_ni reg_i* fetch_i* digest_i* tl_i* tl_host_i* alert_rx_i*}]
set_output_delay -clock clk [expr {$cairn_output_share * $cairn_period}] [all_outputs]
